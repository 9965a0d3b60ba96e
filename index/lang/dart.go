package lang

var dart = &Language{
Name: "dart",
Extensions: []string{".dart"},
Markers: []string{"pubspec.yaml"},
}
