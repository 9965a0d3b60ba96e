; Elixir has no keywords: a definition is a call of def, defmodule and their kin.
((call target: (identifier) @_keyword (arguments . (alias) @name)) @type
  (#any-of? @_keyword "defmodule" "defprotocol"))
((call target: (identifier) @_keyword (arguments . (alias) @name)) @scope
  (#eq? @_keyword "defimpl"))
((call
  target: (identifier) @_keyword
  (arguments . [
    (identifier) @name
    (call target: (identifier) @name)
    (binary_operator left: [(identifier) @name (call target: (identifier) @name)] operator: "when")])) @function
  (#any-of? @_keyword "def" "defp" "defmacro" "defmacrop" "defguard" "defguardp" "defdelegate" "defn" "defnp"))
((unary_operator operand: (call
  target: (identifier) @_keyword
  (arguments . (binary_operator left: [(identifier) @name (call target: (identifier) @name)])))) @type
  (#any-of? @_keyword "type" "typep" "opaque"))
((unary_operator operand: (call
  target: (identifier) @_keyword
  (arguments . (binary_operator left: [
    (identifier) @name
    (call target: (identifier) @name)
    (binary_operator left: (call target: (identifier) @name))])))) @declaration
  (#any-of? @_keyword "callback" "macrocallback"))
((unary_operator operator: "@" operand: (call target: (identifier) @name (arguments))) @value
  (#not-any-of? @name
    "doc" "moduledoc" "typedoc" "spec" "impl" "deprecated" "tag" "moduletag" "describetag" "type" "typep" "opaque" "callback" "macrocallback"
    "behaviour" "derive" "enforce_keys" "compile" "dialyzer" "before_compile" "external_resource" "optional_callbacks"))
((call target: (identifier) @_block (arguments . (string) @name) (do_block)) @test
  (#any-of? @_block "test" "property"))
((call target: (identifier) @_block (arguments . (string) @name) (do_block)) @scope
  (#any-of? @_block "describe" "scope" "schema"))

(comment) @preamble
((unary_operator operator: "@" operand: (call target: (identifier) @_attribute)) @preamble
  (#any-of? @_attribute "doc" "typedoc" "spec" "impl" "deprecated" "tag"))

((call target: (identifier) @use)
  (#not-any-of? @use "def" "defp" "defmodule" "defmacro" "doc" "spec" "if" "case" "alias" "import" "use" "require"))
(dot right: (identifier) @use)
(binary_operator operator: "|>" right: (identifier) @use)
(alias) @unqualified

((call target: (identifier) @_keyword (arguments . [(alias) (dot)] @import))
  (#any-of? @_keyword "alias" "import" "use" "require"))
