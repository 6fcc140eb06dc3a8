/** Where a book's work is done: on this machine's engines, or wherever another module sends it. */
package dev.lockstep.pricing.backend;
