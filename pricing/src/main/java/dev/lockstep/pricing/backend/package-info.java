/** The backend that fits exercise boundaries and simulates paths on this machine. */
package dev.lockstep.pricing.backend;
