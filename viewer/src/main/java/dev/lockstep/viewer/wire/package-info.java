/** What passes over the socket: JSON messages and frames. The protocol is private, and any release may change it. */
package dev.lockstep.viewer.wire;
