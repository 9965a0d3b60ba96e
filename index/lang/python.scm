(function_definition name: (identifier) @name) @function
(class_definition name: (identifier) @name) @type
(type_alias_statement . (type [(identifier) @name (generic_type (identifier) @name)])) @type
(assignment left: (identifier) @name right: (lambda)) @function
(module (expression_statement (assignment left: [(identifier) @name (pattern_list (identifier) @name)]) @value))
(class_definition body: (block (expression_statement (assignment left: (identifier) @name) @value)))
; What a module sets under "if" or "try".
(module (if_statement consequence: (block (expression_statement (assignment left: (identifier) @name) @value))))
(module (try_statement body: (block (expression_statement (assignment left: (identifier) @name) @value))))

[(comment) (decorator)] @preamble

(call function: [(identifier) @use (attribute attribute: (identifier) @use)])
(class_definition superclasses: (argument_list [(identifier) @use (attribute attribute: (identifier) @use)]))
(decorator (identifier) @use)
(type (identifier) @use)

(import_statement name: [(dotted_name) @import (aliased_import name: (dotted_name) @import)])
(import_from_statement
  module_name: (_) @import
  name: [(dotted_name) @member @use (aliased_import name: (dotted_name) @member @use)])
(import_from_statement module_name: (_) @import (wildcard_import))
