// Command prompts measures when the hook speaks, and how many of its notes bear on the prompt.
package main

import (
	"bytes"
	"encoding/json"
	"flag"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"ctxpan/index/text"
)

// prompt is something said to an agent in the middle of work.
type prompt struct {
	Repo, Commit, Half, Prompt string
	Kind                       string   // "task", or a kind that names nothing new
	Notes                      []string // PATH:LINE of each note that was shown and judged to bear on it
}

// tally adds up the hook's answers.
type tally struct{ others, silent, tasks, spoken, bytes, notes, bearing int }

var noteItem = text.Pattern(`(?m)^- \[(?:memory|rule|decision|pitfall|frozen|log|build)(?: USER| AUTO)? ([^\]:]+:\d+)`)

func main() {
	log.SetFlags(0)
	h := hook{}
	flag.StringVar(&h.program, "ctxpan", "./ctxpan", "the program to measure")
	flag.StringVar(&h.repos, "repos", "", "the folder that has each repository as OWNER/NAME, at the prompts' commit")
	flag.StringVar(&h.model, "model", "off", "an embedding model's folder")
	half := flag.String("half", "tuning", "tuning, held-out, or fresh: more tasks, on other repositories")
	show := flag.Bool("show", false, "print each prompt with its brief, as JSON")
	flag.Parse()
	total, err := h.measure(*half, *show)
	if err != nil {
		log.Fatal(err)
	}
	log.Printf("silent for %d of %d that name nothing new", total.silent, total.others)
	log.Printf("spoke for %d of %d new tasks, in %d bytes on average", total.spoken, total.tasks, total.bytes/max(total.spoken, 1))
	log.Printf("%d of %d notes bear on their prompt", total.bearing, total.notes)
}

// hook runs the program for a user who has no settings and no memory of their own.
type hook struct{ program, repos, model, home string }

func (h hook) measure(half string, show bool) (total tally, err error) {
	data, err := os.ReadFile("testdata/prompts.jsonl")
	if err != nil {
		return total, err
	}
	h.home, err = os.MkdirTemp("", "prompts")
	if err != nil {
		return total, err
	}
	defer func() { _ = os.RemoveAll(h.home) }()
	prepared := ""
	for line := range bytes.Lines(data) {
		var p prompt
		if err := json.Unmarshal(line, &p); err != nil {
			return total, err
		}
		if p.Half != half {
			continue
		}
		if p.Repo != prepared {
			if err := h.prepare(p); err != nil {
				return total, err
			}
			prepared = p.Repo
		}
		event, _ := json.Marshal(map[string]string{"prompt": p.Prompt})
		reply, err := h.run(p, string(event), h.program, "hook")
		if err != nil {
			return total, err
		}
		brief := gjson.Get(reply, "hookSpecificOutput.additionalContext").Str
		total.add(p, brief)
		if show {
			shown, _ := json.Marshal(map[string]string{"kind": p.Kind, "prompt": p.Prompt, "brief": brief})
			fmt.Println(string(shown))
		}
	}
	return total, nil
}

// prepare checks the commit, lifts the deadline so that a busy machine is not taken for silence, and builds the index and any vectors.
func (h hook) prepare(p prompt) error {
	head, err := h.run(p, "", "git", "rev-parse", "HEAD")
	if err != nil || strings.TrimSpace(head) != p.Commit {
		return fmt.Errorf("%s must be checked out at %s", filepath.Join(h.repos, p.Repo), p.Commit)
	}
	settings := filepath.Join(h.home, "ctxpan")
	if err := os.MkdirAll(settings, 0o700); err != nil {
		return err
	}
	if err := os.WriteFile(filepath.Join(settings, "config.json"), []byte(`{"hook_deadline_ms": 25000}`), 0o600); err != nil {
		return err
	}
	_, err = h.run(p, "", h.program, "search", "read the configuration file")
	return err
}

func (h hook) run(p prompt, input, program string, arguments ...string) (string, error) {
	cmd := exec.Command(program, append([]string{"-C", filepath.Join(h.repos, p.Repo)}, arguments...)...)
	cmd.Env = []string{"PATH=" + os.Getenv("PATH"), "HOME=" + h.home, "XDG_CONFIG_HOME=" + h.home, "CTXPAN_MODEL=" + h.model}
	cmd.Stdin = strings.NewReader(input)
	out, err := cmd.Output()
	if err != nil {
		return "", fmt.Errorf("%s: %w", cmd, err)
	}
	return string(out), nil
}

func (t *tally) add(p prompt, brief string) {
	switch {
	case p.Kind != "task" && brief == "":
		t.others++
		t.silent++
	case p.Kind != "task":
		t.others++
	case brief == "":
		t.tasks++
	default:
		t.tasks++
		t.spoken++
		t.bytes += len(brief)
	}
	notes, _, _ := strings.Cut(brief, "\ncommands:\n") // any change is told how to run the tests
	for _, item := range noteItem().FindAllStringSubmatch(notes, -1) {
		t.notes++
		if slices.Contains(p.Notes, item[1]) {
			t.bearing++
		}
	}
}
