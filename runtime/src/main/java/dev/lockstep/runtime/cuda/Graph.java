package dev.lockstep.runtime.cuda;

/**
 * A CUDA graph: launches that {@link Stream#capture} recorded. One call replays them all, with shorter gaps between
 * them.
 */
public final class Graph implements AutoCloseable {
    private final Gpu gpu;
    private final DriverHandle handle;

    Graph(Gpu gpu, long recorded) {
        this.gpu = gpu;
        try {
            long executable = CudaDriver.result(slot -> gpu.call("cuGraphInstantiateWithFlags", slot, recorded, 0));
            this.handle = new DriverHandle(gpu, executable, "cuGraphExecDestroy");
        } finally {
            gpu.call("cuGraphDestroy", recorded);
        }
    }

    public void launch(Stream stream) {
        gpu.call("cuGraphLaunch", handle.value(), stream.handle());
    }

    @Override
    public void close() {
        handle.release();
    }
}
