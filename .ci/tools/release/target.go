package main

import (
	"os"
	"os/exec"
	"path/filepath"
)

// Hidden symbols let the compiler inline the parser's functions. The last two flags make Arm compute as x86-64 does.
const cFlags = "-O2 -g0 -fvisibility=hidden -DNDEBUG -fsigned-char -ffp-contract=off"

// target is a platform to build for.
type target struct {
	os, arch string
	triple   string // zig's name for it, or "" to use this machine's compiler
	zig      string // the compiler's folder
}

// Linux links musl, since glibc cannot be linked statically. macOS 12 is the oldest that Go runs on.
func crossTargets(zig string) []target {
	return []target{
		{"linux", "amd64", "x86_64-linux-musl", zig},
		{"linux", "arm64", "aarch64-linux-musl", zig},
		{"darwin", "amd64", "x86_64-macos.12.0", zig},
		{"darwin", "arm64", "aarch64-macos.12.0", zig},
		{"windows", "amd64", "x86_64-windows-gnu", zig},
	}
}

func (t target) program() string {
	if t.os == "windows" {
		return "ctxpan.exe"
	}
	return "ctxpan"
}

func (t target) extension() string {
	if t.os == "windows" {
		return ".zip"
	}
	return ".tar.gz"
}

// goCommand runs Go for the target. The processor's level is fixed, whatever the builder has set.
func (t target) goCommand(args ...string) *exec.Cmd {
	cmd := exec.Command("go", args...)
	cmd.Env = append(os.Environ(), "GOOS="+t.os, "GOARCH="+t.arch, "GOAMD64=v1", "GOARM64=v8.0", "CGO_ENABLED=1", "CGO_CFLAGS="+cFlags)
	if t.triple != "" {
		cmd.Env = append(cmd.Env, "PATH="+t.zig+string(filepath.ListSeparator)+os.Getenv("PATH"),
			"CC=zig cc -target "+t.triple, "CXX=zig c++ -target "+t.triple)
	}
	return cmd
}

func (t target) build(version, program string) error {
	linker := "-s -w -X ctxpan/ui/cli.version=" + version
	if t.triple != "" && t.os == "linux" {
		linker += " -extldflags -s" // cgo's -g comes after Go's own -s, and zig obeys the last
	}
	if t.triple != "" && t.os == "darwin" {
		stubs, err := filepath.Abs(filepath.Join(".ci", "bin", "macos"))
		if err == nil {
			err = writeStubs(stubs)
		}
		if err != nil {
			return err
		}
		linker += ` -extldflags '"-L` + stubs + `" "-F` + stubs + `"'`
	}
	_, err := output(t.goCommand("build", "-trimpath", "-ldflags", linker, "-o", program, "."))
	return err
}
