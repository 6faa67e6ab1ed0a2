/** Azure Service Bus topics in virtual time, for REST and Java consumers, with seeded faults. */
@NullMarked
package dev.prebug.core.bus;

import org.jspecify.annotations.NullMarked;
