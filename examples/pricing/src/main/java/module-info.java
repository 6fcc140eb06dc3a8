module example.pricing {
    requires dev.lockstep.pricing;
}
