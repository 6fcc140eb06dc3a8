/** The WebSocket protocol: JSON messages and binary frames. It is private, and any release may change it. */
package dev.lockstep.viewer.protocol;
