package dev.lockstep.life;

/**
 * A rare object, and a soup in which a census has just found it.
 *
 * @param seed the text from which {@link SoupSearch#soup} makes that soup
 */
public record RareFind(String apgcode, SoupId soup, String seed) {}
