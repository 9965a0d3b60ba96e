package lang

var swift = &Language{
Name: "swift",
Extensions: []string{".swift"},
Markers: []string{"Package.swift"},
}
