// Command clients proves that the real Codex and Gemini CLI can use ctxpan after its setup.
// Each runs with an empty environment, a scratch home, and a scripted model on loopback.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"time"
)

const patience = 5 * time.Minute

// client is a coding agent, and the form in which it talks to its model.
type client interface {
	dialect
	// Name is its command, and what setup calls it.
	Name() string
	// Configure points it at the model, switches off all that would call elsewhere, and trusts the project, as its user would have.
	Configure(s *scratch, modelURL string) error
	// Arguments have it work on a prompt with nobody there to approve anything.
	Arguments(prompt string) []string
}

func main() {
	log.SetFlags(0)
	program := flag.String("ctxpan", "./ctxpan", "the program to set up")
	folder := flag.String("folder", filepath.Join(os.TempDir(), "ctxpan-clients"), "where the clients are installed")
	codexVersion := flag.String("codex", "0.177.4", "the version of @openai/codex")
	geminiVersion := flag.String("gemini", "0.72.0", "the version of @google/gemini-cli")
	only := flag.String("only", "", "run one client: codex or gemini")
	keep := flag.Bool("keep", false, "keep each scratch home, with the requests that the model got")
	flag.Parse()

	if err := install(*folder, "@openai/codex@"+*codexVersion, "@google/gemini-cli@"+*geminiVersion); err != nil {
		log.Fatal(err)
	}
	var failures error
	for _, c := range []client{codex{}, gemini{}} {
		if *only != "" && *only != c.Name() {
			continue
		}
		if err := prove(c, *program, *folder, *keep); err != nil {
			failures = errors.Join(failures, fmt.Errorf("%s: %w", c.Name(), err))
		}
	}
	if failures != nil {
		log.Fatal(failures)
	}
}

func install(folder string, packages ...string) error {
	npm := exec.Command("npm", append([]string{"install", "--prefix", folder, "--ignore-scripts", "--no-audit", "--no-fund", "--no-update-notifier", "--prefer-offline"}, packages...)...)
	if out, err := npm.CombinedOutput(); err != nil {
		return fmt.Errorf("npm install: %w\n%s", err, out)
	}
	return nil
}

// prove sets a client up, has it go through the script, and checks what came of that.
func prove(c client, program, folder string, keep bool) error {
	ctx, cancel := context.WithTimeout(context.Background(), patience)
	defer cancel()
	s, err := newScratch(program, folder)
	if err != nil {
		return err
	}
	if keep {
		log.Printf("%s: its files are in %s", c.Name(), s.dir)
	} else {
		defer s.remove()
	}
	model := startModel(c, filepath.Join(s.dir, "requests.jsonl"))
	defer model.Close()
	if err := errors.Join(s.prepare(ctx, model.URL), c.Configure(s, model.URL)); err != nil {
		return err
	}
	if _, err := s.run(ctx, "ctxpan", "setup", c.Name()); err != nil {
		return err
	}
	out, err := s.run(ctx, c.Name(), c.Arguments(prompt)...)
	if err != nil {
		return errors.Join(err, model.verify(c.Name()))
	}
	if err := model.verify(c.Name()); err != nil {
		return fmt.Errorf("%w\nIt printed:\n%s", err, out)
	}
	if c.Name() != "codex" { // ctxpan reads no other's log
		return nil
	}
	return findInHistory(ctx, s)
}

// findInHistory looks for both sides of the conversation in the log that the client wrote.
func findInHistory(ctx context.Context, s *scratch) error {
	for query, turn := range map[string]string{"marmalade release": "user: " + prompt, "nightingale queue": "assistant: " + lastWord} {
		out, err := s.run(ctx, "ctxpan", "history", query)
		if err == nil {
			err = expect(out, turn)
		}
		if err != nil {
			return fmt.Errorf("history: %w", err)
		}
	}
	log.Print("codex: history finds the conversation")
	return nil
}
