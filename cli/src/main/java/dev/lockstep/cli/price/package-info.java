/** {@code lockstep price}: its flags, and its output as a table or JSON. The library reads and writes portfolios. */
package dev.lockstep.cli.price;
