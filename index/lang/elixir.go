package lang

var elixir = &Language{
Name: "elixir",
Extensions: []string{".ex", ".exs"},
Markers: []string{"mix.exs"},
}
