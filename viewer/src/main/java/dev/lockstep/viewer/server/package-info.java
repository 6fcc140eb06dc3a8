/** HTTP and WebSocket: who is let in, the page's files, uploads and downloads, and the delivery of frames. */
package dev.lockstep.viewer.server;
