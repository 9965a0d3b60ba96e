(function_item name: (identifier) @name) @function
(function_signature_item name: (identifier) @name) @declaration
(macro_definition name: (identifier) @name) @function
(struct_item name: (type_identifier) @name) @type
(enum_item name: (type_identifier) @name) @type
(union_item name: (type_identifier) @name) @type
(trait_item name: (type_identifier) @name) @type
(type_item name: (type_identifier) @name) @type
(associated_type name: (type_identifier) @name) @declaration
(const_item name: (identifier) @name) @value
(static_item name: (identifier) @name) @value
(enum_variant name: (identifier) @name) @value
(field_declaration name: (field_identifier) @name) @value
(impl_item type: [
  (type_identifier) @name
  (scoped_type_identifier name: (type_identifier) @name)
  (generic_type type: [(type_identifier) @name (scoped_type_identifier name: (type_identifier) @name)])
  (reference_type type: [(type_identifier) @name (generic_type type: (type_identifier) @name)])
  (primitive_type) @name]) @scope
(mod_item name: (identifier) @name body: (_)) @scope

; The inside of a macro call is only tokens, yet many crates wrap whole items in one.
(token_tree "fn" . (identifier) @name @function)
(token_tree ["struct" "enum" "trait"] . (identifier) @name @type)

[(line_comment) (block_comment) (attribute_item)] @preamble

(call_expression function: [(identifier) @use (field_expression field: (field_identifier) @use) (scoped_identifier name: (identifier) @use)])
(scoped_identifier path: (identifier) @use)
(macro_invocation macro: (identifier) @use)
(type_identifier) @use

(mod_item name: (identifier) @import !body)
(source_file (use_declaration argument: (_) @import))
; Further in, "super" is mostly the file itself, as in a module of tests.
([(declaration_list (use_declaration argument: (_) @import)) (block (use_declaration argument: (_) @import))]
  (#not-match? @import "^super::"))
(extern_crate_declaration name: (identifier) @import)
