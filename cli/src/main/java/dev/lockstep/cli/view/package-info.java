/** {@code lockstep view}. */
package dev.lockstep.cli.view;
