/** What runs programs and adds up their samples. All engines give the same sums, bit for bit. */
package dev.lockstep.pricing.engine;
