// Package agenttest drives the real program as coding agents do: as a hook, and as an MCP server.
package agenttest

import (
	"context"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"
	"github.com/rogpeppe/go-internal/testscript"
	"github.com/tidwall/gjson"

	"ctxpan/ui/cli"
)

const resetTask = "password reset emails never arrive"

// A made-up token, in two halves so that no scanner takes this file for a leak.
const secret = "ghp_" + "x7Kq2Lm9Rt4Vw8Yz1Bn6Cd3Fg5Hj0PsAeUiO"

func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){"ctxpan": func() { os.Exit(cli.Run(os.Args[1:])) }})
}

// project is a repository beside a home folder of its own.
type project struct {
	testing.TB
	root, home string
}

func isolate(tb testing.TB) *project {
	dir, err := filepath.EvalSymlinks(tb.TempDir())
	p := &project{tb, filepath.Join(dir, "shop"), filepath.Join(dir, "home")}
	p.must(err)
	for name, value := range map[string]string{
		"HOME": p.home, "XDG_CONFIG_HOME": p.home + "/.config", "CLAUDE_CONFIG_DIR": p.home + "/.claude", "CODEX_HOME": p.home + "/.codex",
		"CTXPAN_CACHE_DIR": p.home + "/cache", "CTXPAN_STATE_DIR": p.home + "/state", "GIT_CONFIG_NOSYSTEM": "1", "GIT_CEILING_DIRECTORIES": dir,
		"CLAUDE_PROJECT_DIR": "", "CTXPAN_PROJECT_DIR": "", "CTXPAN_DISABLE_HOOK": "", "MAX_MCP_OUTPUT_TOKENS": "", "CLAUDE_CODE_DISABLE_AUTO_MEMORY": "",
	} {
		tb.Setenv(name, value)
	}
	p.write(p.home+"/.config/ctxpan/config.json", `{"hook_deadline_ms": 25000}`) // a busy machine must not fail a test
	return p
}

func shop(tb testing.TB) *project {
	p := isolate(tb)
	p.must(os.CopyFS(p.root, os.DirFS("../../testdata/shop")))
	p.run("", "git", "init", "-qb", "main")
	p.run("", "git", "add", ".")
	p.run("", "git", "-c", "user.name=Test", "-c", "user.email=test@example.com", "commit", "-qm", "Open the shop")
	return p
}

func indexedShop(tb testing.TB) *project {
	p := shop(tb)
	p.run("", "ctxpan", "index")
	return p
}

func (p *project) must(err error) {
	p.Helper()
	if err != nil {
		p.Fatal(err)
	}
}

// write takes a path from the root, or an absolute one.
func (p *project) write(name, content string) {
	if !filepath.IsAbs(name) {
		name = filepath.Join(p.root, name)
	}
	p.must(os.MkdirAll(filepath.Dir(name), 0o700))
	p.must(os.WriteFile(name, []byte(content), 0o600))
}

func (p *project) addFiles(count int) {
	for i := range count {
		p.write(fmt.Sprintf("stock/item%d.py", i), fmt.Sprintf("def weigh_%d():\n    return %d\n", i, i))
	}
}

func (p *project) command(args ...string) *exec.Cmd {
	cmd := exec.Command(args[0], args[1:]...)
	cmd.Dir = p.root
	return cmd
}

// run requires exit code 0.
func (p *project) run(input string, args ...string) (stdout, stderr string) {
	p.Helper()
	var out, errs strings.Builder
	cmd := p.command(args...)
	cmd.Stdin, cmd.Stdout, cmd.Stderr = strings.NewReader(input), &out, &errs
	if err := cmd.Run(); err != nil {
		p.Fatalf("%v: %v\n%s", args, err, errs.String())
	}
	return out.String(), errs.String()
}

// event sends a hook the fields, given as names and values, and returns what it injects, and why not.
func (p *project) event(fields ...string) (injected, trace string) {
	p.Helper()
	event := map[string]string{"hook_event_name": "UserPromptSubmit", "cwd": p.root}
	for i := 0; i < len(fields); i += 2 {
		event[fields[i]] = fields[i+1]
	}
	input, err := json.Marshal(event)
	p.must(err)
	out, trace := p.run(string(input), "ctxpan", "hook", "--debug")
	if out != "" && gjson.Get(out, "hookSpecificOutput.hookEventName").Str != "UserPromptSubmit" {
		p.Fatalf("not a hook's reply: %s", out)
	}
	return gjson.Get(out, "hookSpecificOutput.additionalContext").Str, trace
}

func (p *project) prompt(prompt string, fields ...string) string {
	p.Helper()
	injected, _ := p.event(append(fields, "prompt", prompt)...)
	return injected
}

// has checks that text has each part or, for one that starts with "!", that it has not.
func (p *project) has(text string, parts ...string) {
	p.Helper()
	for _, part := range parts {
		if bare, negated := strings.CutPrefix(part, "!"); strings.Contains(text, bare) == negated {
			p.Errorf("want %q in:\n%s", part, text)
		}
	}
}

func (p *project) silent(injected, when string) {
	p.Helper()
	if injected != "" {
		p.Errorf("%s, the hook said:\n%s", when, injected)
	}
}

func (p *project) eventually(what string, holds func() bool) {
	p.Helper()
	for patience := time.Now().Add(time.Minute); !holds(); time.Sleep(50 * time.Millisecond) {
		if time.Now().After(patience) {
			p.Fatal("gave up waiting for " + what)
		}
	}
}

type agent struct {
	*project
	*sdk.ClientSession
}

func (p *project) connect(options *sdk.ClientOptions, flags ...string) agent {
	transport := &sdk.CommandTransport{Command: p.command(append([]string{"ctxpan", "mcp"}, flags...)...)}
	session, err := sdk.NewClient(&sdk.Implementation{Name: "test", Version: "1"}, options).Connect(context.Background(), transport, nil)
	p.must(err)
	p.Cleanup(func() { p.must(session.Close()) }) // it fails unless the server exits with 0
	return agent{p, session}
}

func (a agent) blocks(tool, arguments string) (blocks []string) {
	a.Helper()
	result, err := a.CallTool(context.Background(), &sdk.CallToolParams{Name: tool, Arguments: json.RawMessage(arguments)})
	a.must(err)
	if result.IsError {
		blocks = append(blocks, "FAILED: ")
	}
	for _, block := range result.Content {
		blocks = append(blocks, block.(*sdk.TextContent).Text)
	}
	return blocks
}

func (a agent) call(tool, arguments string) string {
	a.Helper()
	return strings.Join(a.blocks(tool, arguments), "")
}
