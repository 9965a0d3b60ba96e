; An inner node is written (_ property: …) where its fields show it to be a member expression.
; Naming it gives the same matches, and adds a millisecond to compiling the query each time.

(function_declaration name: (identifier) @name) @function
(generator_function_declaration name: (identifier) @name) @function
(method_definition name: (_) @name) @function
(class_declaration name: (_) @name) @type
(variable_declarator name: (identifier) @name value: (class)) @type
(variable_declarator name: (identifier) @name value: [(arrow_function) (function_expression) (generator_function)]) @function
(pair key: [(property_identifier) (string)] @name value: [(arrow_function) (function_expression)]) @function

; Functions by assignment: A.prototype.f = …, object.f = …, exports.f = …
((assignment_expression
  left: (_
    object: (_ object: (identifier) @owner property: (property_identifier) @_prototype)
    property: (property_identifier) @name)
  right: [(arrow_function) (function_expression)]) @function
  (#eq? @_prototype "prototype"))
((assignment_expression
  left: (_ property: (property_identifier) @_exports)
  right: [(function_expression name: (identifier) @name) (class name: (_) @name)]) @function
  (#eq? @_exports "exports"))
((assignment_expression
  left: (_ object: (identifier) @_module property: (property_identifier) @name)
  right: [(arrow_function) (function_expression !name) (object) (class !name)]) @scope
  (#eq? @_module "module"))
((assignment_expression
  left: (_ property: (property_identifier) @name)
  right: [(arrow_function) (function_expression)]) @function
  (#not-eq? @name "exports"))
((assignment_expression left: (_ object: (identifier) @_exports property: (property_identifier) @name)) @value
  (#eq? @_exports "exports"))
(arguments (function_expression name: (identifier) @name) @function)
(return_statement (function_expression name: (identifier) @name) @function)

; A function in a wrapper, such as memo(…) or asyncHandler(…).
((variable_declarator
  name: (identifier) @name
  value: (call_expression function: [(identifier) @_wrapper (_ property: (property_identifier) @_wrapper)])) @function
  (#any-of? @_wrapper "useCallback" "memo" "forwardRef"))
(program (_ (variable_declarator
  name: (identifier) @name
  value: (call_expression function: (identifier) arguments: (arguments [(arrow_function) (function_expression)]))) @function))
(export_statement (_ (variable_declarator
  name: (identifier) @name
  value: (call_expression function: (identifier) arguments: (arguments [(arrow_function) (function_expression)]))) @function))
(program (_ (variable_declarator name: (identifier) @name) @value))
(export_statement (_ (variable_declarator name: [
  (identifier) @name
  (object_pattern [(shorthand_property_identifier_pattern) @name (pair_pattern value: (identifier) @name)])]) @value))
(export_statement "default" @name value: [(object) (call_expression) (arrow_function) (function_expression) (class)]) @scope

; Tests, with their variants: it.only(…), test.describe(…), it.each(…)(…).
((call_expression
  function: [(identifier) @_block (_ property: (property_identifier) @_block)]
  arguments: (arguments . [(string) (template_string) (identifier) (member_expression)] @name [(arrow_function) (function_expression)])) @scope
  (#any-of? @_block "describe" "context" "suite" "fdescribe" "xdescribe"))
((call_expression
  function: [(_ object: (identifier) @_block) (_ function: (_ object: (identifier) @_block))]
  arguments: (arguments . [(string) (template_string)] @name)) @scope
  (#eq? @_block "describe"))
((call_expression
  function: [(identifier) @_block (_ object: (identifier) @_block) (_ function: (_ object: (identifier) @_block))]
  arguments: (arguments . [(string) (template_string) (identifier) (binary_expression)] @name [(arrow_function) (function_expression) (call_expression)])) @test
  (#any-of? @_block "it" "test" "specify" "fit" "xit"))
((call_expression function: (identifier) @name arguments: (arguments . [(arrow_function) (function_expression)])) @scope
  (#any-of? @name "beforeEach" "afterEach" "beforeAll" "afterAll" "before" "after"))

; A route with its handler: app.get("/users", (req, res) => …).
((call_expression
  function: (_ property: (property_identifier) @_verb)
  arguments: (arguments . (string) @name [(arrow_function) (function_expression)] .)) @scope
  (#any-of? @_verb "get" "post" "put" "patch" "delete" "all")
  (#match? @name "^./"))

[(comment) (decorator)] @preamble

(call_expression function: [(identifier) @use (_ property: (property_identifier) @use)])
(new_expression constructor: (identifier) @use)
(import_specifier name: (identifier) @use)

(import_statement source: (string) @import)
(export_statement source: (string) @import)
(call_expression function: (import) arguments: (arguments . (string) @import))
((call_expression function: (identifier) @_loader arguments: (arguments . (string) @import))
  (#eq? @_loader "require"))
