package main

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
)

// Go's standard library names each function that it takes from one of Apple's libraries in a line of this form.
var importLine = regexp.MustCompile(`(?m)^//go:cgo_import_dynamic \S+ (\S+) "(.+)"`)

const stubForm = `--- !tapi-tbd
tbd-version: 4
targets: [ x86_64-macos, arm64-macos ]
install-name: '%s'
exports:
  - targets: [ x86_64-macos, arm64-macos ]
    symbols: [ %s ]
...
`

// writeStubs writes what the linker needs to know of the libraries that zig lacks, so that Apple's SDK is not needed.
func writeStubs(dir string) error {
	sources, err := output(exec.Command("go", "list", "-f", "{{.Dir}}", "internal/syscall/unix", "crypto/x509"))
	if err != nil {
		return err
	}
	system, certificates, _ := strings.Cut(strings.TrimSpace(string(sources)), "\n")
	resolver, _ := filepath.Glob(filepath.Join(system, "*_darwin.go"))
	frameworks, _ := filepath.Glob(filepath.Join(certificates, "internal", "macos", "*.go"))
	symbols := map[string][]string{}
	for _, name := range append(resolver, frameworks...) {
		source, err := os.ReadFile(name)
		if err != nil {
			return err
		}
		for _, match := range importLine.FindAllStringSubmatch(string(source), -1) {
			symbols[match[2]] = append(symbols[match[2]], "_"+match[1])
		}
	}
	delete(symbols, "/usr/lib/libSystem.B.dylib") // zig has it
	for library, names := range symbols {
		name, _, _ := strings.Cut(filepath.Base(library), ".")
		stub := filepath.Join(dir, name+".tbd")
		if strings.Contains(library, ".framework/") {
			stub = filepath.Join(dir, name+".framework", name+".tbd")
		}
		if err := write(stub, fmt.Appendf(nil, stubForm, library, strings.Join(names, ", "))); err != nil {
			return err
		}
	}
	return nil
}
