package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"time"
)

// scratch is a user who keeps everything in an unusual place, and has nothing but a project.
type scratch struct {
	dir, home, project string
	environment        []string
}

func newScratch(program, clients string) (*scratch, error) {
	dir, err := os.MkdirTemp(clients, "run-")
	if err != nil {
		return nil, err
	}
	dir, err = filepath.Abs(dir)
	if err != nil {
		return nil, err
	}
	s := &scratch{dir: dir, home: filepath.Join(dir, "home"), project: filepath.Join(dir, "shop")}
	bin := filepath.Join(dir, "bin")
	s.environment = []string{
		"HOME=" + s.home, "PATH=" + bin + ":/usr/bin:/bin", "GIT_CONFIG_NOSYSTEM=1",
		"XDG_CONFIG_HOME=" + filepath.Join(dir, "config"), "CTXPAN_STATE_DIR=" + filepath.Join(dir, "state"), keyVariable + "=" + key,
	}
	err = errors.Join(os.Mkdir(bin, 0o700), os.Mkdir(s.home, 0o700), os.CopyFS(s.project, os.DirFS("testdata/shop")))
	installed := filepath.Join(clients, "node_modules", ".bin")
	for name, path := range map[string]string{"ctxpan": program, "git": "git", "node": "node", "codex": installed + "/codex", "gemini": installed + "/gemini"} {
		err = errors.Join(err, link(path, filepath.Join(bin, name)))
	}
	return s, err
}

func link(program, at string) error {
	path, err := exec.LookPath(program)
	if err != nil {
		return err
	}
	path, err = filepath.Abs(path)
	if err != nil {
		return err
	}
	return os.Symlink(path, at)
}

func (s *scratch) remove() { _ = os.RemoveAll(s.dir) } // it is in a scratch folder

// prepare gives the user settings and a stored output, which the server finds only through their environment.
// The model's server is also their proxy, so that it hears of any request to another host.
func (s *scratch) prepare(ctx context.Context, modelURL string) error {
	s.environment = append(s.environment, "HTTPS_PROXY="+modelURL, "HTTP_PROXY="+modelURL, "NO_PROXY=127.0.0.1")
	settings := fmt.Sprintf(`{"exclude": ["legacy"], "model": "off", "llm_url": %q, "llm_key_env": %q}`, modelURL, keyVariable)
	if err := write(filepath.Join(s.dir, "config", "ctxpan", "config.json"), settings); err != nil {
		return err
	}
	if err := write(filepath.Join(s.project, "legacy", "token.go"), "package legacy\n\nvar old = auth.IssueToken(\"\")\n"); err != nil {
		return err
	}
	for _, command := range [][]string{
		{"git", "init", "-q"},
		{"git", "add", "."},
		{"git", "-c", "user.name=Test", "-c", "user.email=test@example.com", "commit", "-qm", "Open the shop"},
		{"ctxpan", "run", "--", "echo", storedLine},
	} {
		if _, err := s.run(ctx, command[0], command[1:]...); err != nil {
			return err
		}
	}
	return nil
}

// run returns all that a program prints. It has no input, so it can ask nobody.
func (s *scratch) run(ctx context.Context, name string, arguments ...string) (string, error) {
	cmd := exec.CommandContext(ctx, filepath.Join(s.dir, "bin", name), arguments...)
	cmd.Dir, cmd.Env, cmd.WaitDelay = s.project, s.environment, time.Second
	out, err := cmd.CombinedOutput()
	if err != nil {
		return "", fmt.Errorf("%s %s: %w\n%s", name, strings.Join(arguments, " "), err, out)
	}
	return string(out), nil
}

func write(path, content string) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return err
	}
	return os.WriteFile(path, []byte(content), 0o600)
}
