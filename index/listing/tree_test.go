package listing

import (
	"os"
	"path/filepath"
	"testing"
	"testing/fstest"
)

func TestReadingStaysBelowTheRoot(t *testing.T) {
	base := t.TempDir()
	files := fstest.MapFS{"root/src/a.txt": {Data: []byte("inside")}, "beside.txt": {Data: []byte("outside")}}
	if err := os.CopyFS(base, files); err != nil {
		t.Fatal(err)
	}
	root := filepath.Join(base, "root")
	cases := map[string]string{"src/a.txt": "inside", "src": "", "missing": "", "../beside.txt": "", filepath.Join(base, "beside.txt"): ""}
	if os.Symlink("src", filepath.Join(root, "in")) == nil && os.Symlink("..", filepath.Join(root, "out")) == nil { // that takes a right on Windows
		cases["in/a.txt"], cases["out/beside.txt"] = "inside", ""
	}
	tree, err := OpenTree(root)
	if err != nil {
		t.Fatal(err)
	}
	defer tree.Close()
	for name, want := range cases {
		for _, buffer := range [][]byte{nil, make([]byte, 2), make([]byte, 100)} {
			if got, err := tree.ReadInto(buffer, name); string(got) != want || (err != nil) != (want == "") {
				t.Errorf("%s into %d bytes: got %q, %v; want %q", name, len(buffer), got, err, want)
			}
		}
	}
}
