/** Pictures whose pixels are indexes into 256 colours: ramps to choose those from, and PNG, GIF and MP4 files. */
package dev.lockstep.io.image;
