/** The data of a finished census, how two are merged, and the formats of the census file and the haul. */
package dev.lockstep.life.census.file;
