module example.life {
    requires dev.lockstep.life;
}
