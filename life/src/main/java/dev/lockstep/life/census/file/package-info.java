/** The data of a finished census, how two are merged, and the format of the census file. */
package dev.lockstep.life.census.file;
