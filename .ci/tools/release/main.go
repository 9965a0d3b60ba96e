// Command release writes archives of ctxpan to dist/, with their checksums. Run it by "make release" or "make dist".
//
// With -zig it builds for every platform, from Linux. Without, it builds for this one with its own C compiler.
package main

import (
	"bytes"
	"crypto/sha256"
	"errors"
	"flag"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
)

const dist = "dist"

func main() {
	log.SetFlags(0)
	version := flag.String("version", "unknown", "the version that the archives and the program name")
	zig := flag.String("zig", "", "the `FOLDER` that holds zig, and its lib and LICENSE")
	flag.Parse()
	if err := release(*version, *zig); err != nil {
		log.Fatal("release: ", err)
	}
}

func release(version, zig string) error {
	targets, err := chooseTargets(zig)
	if err != nil {
		return err
	}
	var shared []file
	for i, t := range targets {
		name := fmt.Sprintf("ctxpan-%s-%s-%s", version, t.os, t.arch)
		log.Println("building", name)
		folder := filepath.Join(dist, name)
		if err := os.RemoveAll(folder); err != nil {
			return err
		}
		program := filepath.Join(folder, t.program())
		if err := t.build(version, program); err != nil {
			return err
		}
		if i == 0 {
			shared, err = sharedFiles(program)
		}
		if err != nil {
			return err
		}
		notices, err := licences(t)
		if err != nil {
			return err
		}
		if err := pack(folder, append(shared, file{"THIRD_PARTY_LICENSES.txt", notices}), t); err != nil {
			return err
		}
	}
	if err := writeChecksums(version); err != nil {
		return err
	}
	if arm := slices.IndexFunc(targets, func(t target) bool { return t.arch == "arm64" }); arm >= 0 {
		return checkRounding(targets[arm])
	}
	return nil
}

// chooseTargets puts this machine's first, since its program prints the completions.
func chooseTargets(zig string) ([]target, error) {
	if zig == "" {
		return []target{{os: runtime.GOOS, arch: runtime.GOARCH}}, nil
	}
	zig, err := filepath.Abs(zig)
	targets := crossTargets(zig)
	own := slices.IndexFunc(targets, func(t target) bool { return t.os == runtime.GOOS && t.arch == runtime.GOARCH })
	if own < 0 || runtime.GOOS != "linux" {
		return nil, errors.New("a release is built on Linux, on amd64 or arm64")
	}
	targets[0], targets[own] = targets[own], targets[0]
	return targets, err
}

// file is one that goes in an archive.
type file struct {
	name string
	data []byte
}

// sharedFiles returns the manual and the completions, under the names that each shell looks for.
func sharedFiles(program string) (files []file, err error) {
	pages, _ := filepath.Glob("docs/*.md")
	pictures, _ := filepath.Glob("docs/*.png")
	for _, name := range slices.Concat([]string{"README.md", "CHANGELOG.md", "LICENSE"}, pages, pictures) {
		data, err := os.ReadFile(name)
		if err != nil {
			return nil, err
		}
		files = append(files, file{name, data})
	}
	for shell, name := range map[string]string{"bash": "ctxpan.bash", "zsh": "_ctxpan", "fish": "ctxpan.fish", "powershell": "ctxpan.ps1"} {
		script, err := output(exec.Command(program, "completion", shell))
		if err != nil {
			return nil, err
		}
		files = append(files, file{"completions/" + name, script})
	}
	return files, nil
}

// writeChecksums lists every archive of a version, as sha256sum would.
func writeChecksums(version string) error {
	var sums bytes.Buffer
	for _, t := range crossTargets("") {
		name := fmt.Sprintf("ctxpan-%s-%s-%s%s", version, t.os, t.arch, t.extension())
		data, err := os.ReadFile(filepath.Join(dist, name))
		if errors.Is(err, os.ErrNotExist) {
			continue
		} else if err != nil {
			return err
		}
		fmt.Fprintf(&sums, "%x  %s\n", sha256.Sum256(data), name)
	}
	return os.WriteFile(filepath.Join(dist, "checksums.txt"), sums.Bytes(), 0o644)
}

func output(cmd *exec.Cmd) ([]byte, error) {
	cmd.Stderr = os.Stderr
	out, err := cmd.Output()
	if err != nil {
		return nil, fmt.Errorf("%s: %w", cmd, err)
	}
	return out, nil
}
