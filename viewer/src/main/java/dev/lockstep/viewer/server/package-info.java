/** The HTTP and WebSocket server: access checks, the page's files, uploads and downloads, and the sending of frames. */
package dev.lockstep.viewer.server;
