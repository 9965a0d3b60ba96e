package main

import (
	"bytes"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

var licenceName = regexp.MustCompile(`(?i)^(?:(?:un)?licen[cs]e|copying|copyright|notice|patents)(?:[-._][\w.-]+)?$`)

// licences returns the terms of everything that is linked into a target's program.
func licences(t target) ([]byte, error) {
	listed, err := output(t.goCommand("list", "-deps", "-f", "{{with .Module}}{{if not .Main}}{{.Path}} {{.Version}}\t{{.Dir}}{{end}}{{end}}", "."))
	if err != nil {
		return nil, err
	}
	modules := slices.Compact(slices.Sorted(strings.Lines(string(listed))))
	var all bytes.Buffer
	for _, module := range modules {
		title, dir, _ := strings.Cut(strings.TrimSpace(module), "\t")
		if strings.HasPrefix(title, "golang.org/x/sys ") { // some distributions take the same text out of GOROOT
			title += ", and Go's runtime and standard library"
		}
		if title == "" {
			continue
		}
		if err := addLicences(&all, title, dir, licenceFiles(dir)); err != nil {
			return nil, err
		}
	}
	if t.triple != "" {
		libc := map[string][]string{"linux": {"lib/libc/musl/COPYRIGHT"}, "windows": {"lib/libc/mingw/COPYING"}}
		err = addLicences(&all, "The C runtime that comes with Zig", t.zig, append(libc[t.os], "LICENSE"))
	}
	return all.Bytes(), err
}

// licenceFiles looks below the module's root too, where it keeps the terms of what it has copied.
func licenceFiles(dir string) (names []string) {
	_ = fs.WalkDir(os.DirFS(dir), ".", func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case entry.IsDir() && entry.Name() == "testdata":
			return fs.SkipDir
		case !entry.IsDir() && licenceName.MatchString(entry.Name()) && filepath.Ext(name) != ".go":
			names = append(names, name)
		}
		return nil
	})
	if readme, _ := os.ReadFile(filepath.Join(dir, "README.md")); names == nil && bytes.Contains(readme, []byte("# License")) {
		return []string{"README.md"} // a few modules name their licence and author only there
	}
	return names
}

func addLicences(all *bytes.Buffer, title, dir string, names []string) error {
	if len(names) == 0 {
		return fmt.Errorf("%s has no licence file in %s", title, dir)
	}
	for _, name := range names {
		terms, err := os.ReadFile(filepath.Join(dir, name))
		if err != nil {
			return err
		}
		fmt.Fprintf(all, "==== %s: %s\n\n%s\n\n", title, name, bytes.TrimSpace(terms))
	}
	return nil
}
