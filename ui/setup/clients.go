package setup

import (
	"cmp"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"github.com/tailscale/hujson"

	"ctxpan/engine"
	"ctxpan/engine/client"
	"ctxpan/index/text"
	"ctxpan/ui/hook"
)

const name = "ctxpan"

// Clients lists the agents that can be set up.
var Clients = []string{"claude", "cursor", "codex", "gemini"}

// Program returns how a client should call this program: by name if that finds it, which survives an upgrade and suits a shared file.
func Program() (string, error) {
	self, err := os.Executable()
	if err != nil {
		return "", err
	}
	onPath, _ := exec.LookPath(name)
	found, foundErr := os.Stat(onPath)
	if running, err := os.Stat(self); cmp.Or(err, foundErr) == nil && os.SameFile(found, running) {
		return name, nil
	}
	return self, nil
}

// replaces reports whether a registered program should give way to ours, because it no longer exists.
func (r Request) replaces(registered string) bool {
	_, err := exec.LookPath(registered)
	return err != nil && registered != r.Program && filepath.IsAbs(registered)
}

func (r Request) edits() ([]edit, error) {
	const server = "the MCP server"
	in := func(userDir, folder string) string {
		if r.User {
			return userDir
		}
		return filepath.Join(r.Root, folder)
	}
	switch r.Client {
	case "claude":
		dir, servers := in(client.ClaudeDir(), ".claude"), filepath.Join(r.Root, ".mcp.json")
		if r.User {
			servers = filepath.Join(cmp.Or(os.Getenv("CLAUDE_CONFIG_DIR"), client.Home("")), ".claude.json")
		}
		return []edit{
			{servers, server, editJSON(r.server())},
			{filepath.Join(dir, "settings.json"), "the hook", editJSON(r.hooks)},
			{filepath.Join(dir, "skills", "prime", "SKILL.md"), "/prime", r.primeSkill(dir)},
		}, nil
	case "cursor": // it does not always start servers in the project
		environment := variable{client.ProjectVariable, "${workspaceFolder}"}
		return []edit{{filepath.Join(in(client.Home(".cursor"), ".cursor"), "mcp.json"), server, editJSON(r.server(environment))}}, nil
	case "codex":
		return []edit{{filepath.Join(in(client.CodexDir(), ".codex"), "config.toml"), server, r.codexServer}}, nil
	case "gemini":
		var environment []variable
		for _, name := range r.Variables {
			environment = append(environment, variable{name, "${" + name + ":-}"}) // the client fills it in when it starts
		}
		return []edit{{filepath.Join(in(client.GeminiDir(), ".gemini"), "settings.json"), server, editJSON(r.server(environment...))}}, nil
	}
	return nil, fmt.Errorf("unknown client %q: use claude, cursor, codex or gemini", r.Client)
}

// NextStep says what is left to the user, since setup grants no trust.
func (r Request) NextStep() string {
	switch {
	case r.Remove:
	case r.Client == "codex" && !r.User:
		return "Codex reads a project's settings only once you have trusted the project"
	case r.Client == "gemini":
		return "Gemini CLI starts servers only in folders that you trust, and asks before each call until you allow the server"
	}
	return ""
}

// variable is a member of a server's env.
type variable struct{ name, value string }

// server adds or removes the MCP server's entry. It keeps whatever the user has added to one that is already there.
func (r Request) server(environment ...variable) func(*document) error {
	return func(d *document) error {
		const entry = "/mcpServers/" + name
		switch command := d.Find(entry + "/command"); {
		case r.Remove:
			d.remove(entry)
			return nil
		case d.Find(entry) == nil:
			if err := d.add(entry, `{"command": `+quote(r.Program)+`, "args": ["mcp"]}`); err != nil {
				return err
			}
		case r.replaces(stringOf(command)):
			command.Value = hujson.String(r.Program)
		}
		for _, v := range environment {
			member := entry + "/env/" + v.name
			if d.Find(member) != nil {
				continue
			}
			if err := d.add(member, quote(v.value)); err != nil {
				return err
			}
		}
		return nil
	}
}

var ownHook = text.Pattern(`^((?:\w:)?'[^']*ctxpan[^'/]*'|"[^"]*ctxpan[^"/]*"|\S*ctxpan[^\s/]*) hook(?: --debug)?(?: \|\| true|; exit 0)?$`)

func (r Request) hooks(d *document) error {
	// Exit code 2 would erase the prompt, and is how Go reports a fault that no program can catch.
	// This form suits both sh and PowerShell, which runs hooks on Windows without Git Bash.
	command := shellWord(r.Program) + " hook; exit 0"
	for _, event := range []string{hook.PromptEvent, hook.StartEvent} {
		groups, isThere := "/hooks/"+event, false
		for _, group := range slices.Backward(d.elements(groups)) {
			for _, handler := range slices.Backward(d.elements(group + "/hooks")) {
				registered := d.Find(handler + "/command")
				match := ownHook().FindStringSubmatch(stringOf(registered))
				if match == nil && stringOf(registered) != command {
					continue
				}
				isThere = true
				if r.Remove {
					d.remove(handler)
				} else if match != nil && r.replaces(unquoted(match[1])) {
					registered.Value = hujson.String(command)
				}
			}
			if r.Remove && isThere && d.Find(group) != nil && d.Find(group+"/hooks") == nil {
				d.remove(group)
			}
		}
		if !isThere && !r.Remove {
			if err := d.add(groups+"/-", `{"hooks": [{"type": "command", "command": `+quote(command)+`, "timeout": 30}]}`); err != nil {
				return err
			}
		}
	}
	return nil
}

// Claude Code shows only a preview of more than 30,000 characters, and what prime says on stderr counts too.
const primeChars = 26_000

const skillForm = `---
name: prime
description: Load the project's picture or, after that, what has changed
disable-model-invocation: true
allowed-tools: Bash(%[1]s prime *)
---
!` + "`%[1]s prime --baseline %[2]s${CLAUDE_SESSION_ID} --max-chars %[3]d" + skillArguments + "`\n"

// skillArguments passes on what follows /prime. A skill without it is ours too, from an earlier setup.
const skillArguments = " $ARGUMENTS"

func (r Request) primeSkill(claudeDir string) func(string) (string, error) {
	return func(old string) (string, error) {
		skill := func(program string) string { return fmt.Sprintf(skillForm, program, engine.ClaudeBaseline, primeChars) }
		_, registered, _ := strings.Cut(old, "Bash(")
		registered, _, _ = strings.Cut(registered, " prime *)")
		written := strings.ReplaceAll(old, "\r\n", "\n")
		isOurs := written == skill(registered) || written == strings.Replace(skill(registered), skillArguments, "", 1)
		_, err := os.Stat(filepath.Join(claudeDir, "commands", "prime.md"))
		hasOwnCommand := err == nil
		switch {
		case old != "" && !isOurs:
			return "", notOurs("it is your own /prime, or you have edited it")
		case r.Remove:
			return "", nil
		case isOurs && !r.replaces(unquoted(registered)):
			return strings.ReplaceAll(skill(registered), "\n", lineEnd(old)), nil
		case old == "" && hasOwnCommand:
			return "", notOurs("it would hide your own commands/prime.md")
		}
		return skill(shellWord(r.Program)), nil
	}
}

var plainWord = text.Pattern(`^[\w./+-]+$`)

// shellWord writes a program's path for sh and PowerShell alike. The drive stays outside the quotes,
// since PowerShell takes a word that starts with one for a string, and not for a command.
func shellWord(program string) string {
	drive := filepath.VolumeName(program)
	if len(drive) != len("C:") {
		drive = ""
	}
	rest := filepath.ToSlash(program[len(drive):])
	if plainWord().MatchString(rest) {
		return drive + rest
	}
	return drive + "'" + strings.ReplaceAll(rest, "'", `'"'"'`) + "'"
}

// unquoted undoes shellWord, or the double quotes of a user.
func unquoted(word string) string {
	return strings.NewReplacer(`'"'"'`, "'", `'\''`, "'", "'", "", `"`, "").Replace(word)
}
