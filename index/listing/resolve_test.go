package listing

import (
	"os"
	"path/filepath"
	"testing"

	"ctxpan/cache"
)

func TestResolveFindsTheListedName(t *testing.T) {
	base, err := cache.RealPath(t.TempDir())
	root := filepath.Join(base, "Project")
	if err == nil {
		err = os.MkdirAll(filepath.Join(root, "Src"), 0o777)
	}
	if err == nil {
		err = os.WriteFile(filepath.Join(root, "Src", "Cart.go"), nil, 0o666)
	}
	if err != nil {
		t.Fatal(err)
	}
	cases := map[string]string{"Project/Src/Cart.go": "Src/Cart.go", "Project/Src/new.md": "Src/new.md", "Project": ".", "other.go": ""}
	if _, err := os.Stat(filepath.Join(base, "PROJECT")); err == nil {
		cases["PROJECT/src/CART.GO"] = "Src/Cart.go"
	}
	// Making a link takes a right on Windows.
	_ = os.Symlink(root, filepath.Join(base, "link"))
	_ = os.Symlink(base, filepath.Join(root, "out"))
	if _, err := os.Lstat(filepath.Join(base, "link")); err == nil {
		cases["link/Src/Cart.go"], cases["Project/out"], cases["Project/out/other.go"] = "Src/Cart.go", "out", ""
	}
	for written, want := range cases {
		name, inside := Resolve(root, filepath.Join(base, written))
		if inside != (want != "") || inside && name != want {
			t.Errorf("%s is %q (inside: %v), want %q", written, name, inside, want)
		}
	}
}
