package dev.lockstep.particles.view;

import dev.lockstep.particles.Particle;
import java.util.List;

/**
 * The particles that were sampled at many times in a preview run of a scene.
 *
 * @param all the samples of the whole preview, which show the values that attributes will have
 * @param framed the samples that the camera must show
 * @param framedSteps how many steps the framed samples cover
 * @param escapes whether the particles travel on, out of the framed region, after those steps
 */
public record PreviewSamples(List<Particle> all, List<Particle> framed, long framedSteps, boolean escapes) {}
