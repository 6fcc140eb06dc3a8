module example.particles {
    requires dev.lockstep.particles;
}
