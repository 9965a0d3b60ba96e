(function_definition declarator: (_) @declarator) @function
(struct_specifier name: (_) @declarator body: (_)) @type
(union_specifier name: (_) @declarator body: (_)) @type
(enum_specifier name: (_) @declarator body: (_)) @type
(type_definition declarator: (_) @declarator) @type
(preproc_function_def name: (identifier) @name) @function
(preproc_def name: (identifier) @name value: (_)) @value
(enumerator name: (identifier) @name) @value
; A value whose declarator is a function's becomes a declaration.
(declaration declarator: (_) @declarator) @value
(field_declaration declarator: (_) @declarator) @value

(comment) @preamble

(call_expression function: [(identifier) @use (field_expression field: (field_identifier) @use)])
(type_identifier) @use

(preproc_include path: (_) @import)
