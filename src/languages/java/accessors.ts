// The JavaBeans names of a property's methods, which Lombok writes and Kotlin both writes and reads.

export const capitalised = (name: string): string => name.charAt(0).toUpperCase() + name.slice(1);

/** With `keepsIs`, a property such as `isOpen` is read by its own name and set by `setOpen`. */
export function accessorNames(property: string, keepsIs: boolean): { getter: string; setter: string } {
  if (keepsIs && /^is[A-Z]/.test(property)) return { getter: property, setter: `set${property.slice(2)}` };
  return { getter: `get${capitalised(property)}`, setter: `set${capitalised(property)}` };
}
