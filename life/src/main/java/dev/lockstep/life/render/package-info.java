/**
 * A universe that is watched and edited: {@link dev.lockstep.life.InteractiveUniverse} draws it as palette indexes. The viewer and
 * {@code life render} are built on this package, which is not exported to users.
 */
package dev.lockstep.life.render;
