(class_declaration name: (identifier) @name) @type
(object_declaration name: (identifier) @name) @type
(function_declaration name: (identifier) @name) @function
(property_declaration (variable_declaration (identifier) @name)) @value

(call_expression . (identifier) @use)
(navigation_expression (identifier) @use .)
(user_type (identifier) @use)

(import (qualified_identifier) @import)
