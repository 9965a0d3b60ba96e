package lang

var zig = &Language{
Name: "zig",
Extensions: []string{".zig"},
Markers: []string{"build.zig"},
}
