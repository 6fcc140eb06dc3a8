package dev.lockstep.pricing.spi;

import java.io.Serializable;

/** The result of a {@link FitTask}: an option that is ready to be simulated. A backend returns it unchanged. */
public interface FitResult extends Serializable {}
