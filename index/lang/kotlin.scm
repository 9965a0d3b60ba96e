(class_declaration name: (identifier) @name) @type
(object_declaration name: (identifier) @name) @type
(companion_object name: (identifier) @name) @type
(type_alias type: (identifier) @name) @type
(function_declaration name: (identifier) @name (function_body)) @function
(function_declaration name: (identifier) @name) @declaration
(secondary_constructor "constructor" @name) @function
(property_declaration (variable_declaration (identifier) @name)) @value
(class_parameter ["val" "var"] . (identifier) @name) @value
(enum_entry (identifier) @name) @value

[(line_comment) (block_comment) (annotation)] @preamble

(call_expression . (identifier) @unqualified)
(navigation_expression . (identifier) @qualifier)
(navigation_expression (identifier) @use .)
(user_type (identifier) @unqualified)

(import) @import
(package_header (qualified_identifier) @package)
