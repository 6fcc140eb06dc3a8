module example.random {
    requires dev.lockstep.random;
}
