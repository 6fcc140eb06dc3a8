/** The plain engine that all others are checked against. It shares none of their stepping, edge or soup code. */
package dev.lockstep.life.engine.reference;
