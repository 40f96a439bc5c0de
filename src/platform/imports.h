#pragma once

/// Put this before the declaration of a function that a web page supplies to the WebAssembly program, as
/// `imports[module][name]`. It takes and returns only numbers and pointers. On other systems the macro is
/// empty, so the same declaration can have an ordinary definition there.
#ifdef __wasm__
#define MURMUR_IMPORT(module, name) __attribute__((import_module(module), import_name(name)))
#else
#define MURMUR_IMPORT(module, name)
#endif

/// Put this before the definition of a function that a web page calls by `name`. See web/boundary.h.
#ifdef __wasm__
#define MURMUR_EXPORT(name) __attribute__((export_name(name)))
#else
#define MURMUR_EXPORT(name)
#endif
