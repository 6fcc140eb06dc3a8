package dev.lockstep.random.source;

import dev.lockstep.random.cuda.CudaHeader;

/** Supplies the default generator, with only uniforms and float normals, to Lockstep's own kernels. */
public final class DefaultHeader {
    public static final String TEXT = text((Algorithm.Warp) Catalogue.find(Catalogue.DEFAULT));

    private DefaultHeader() {}

    private static String text(Algorithm.Warp warp) {
        return CudaHeader.basicWarp(warp.name(), warp.set());
    }
}
