/** The viewer's Life session: opening soups and patterns, answering queries, and downloads. */
package dev.lockstep.viewer.life;
