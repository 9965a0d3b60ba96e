package mcp

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"ctxpan/engine/pack"
	"ctxpan/engine/tokens"
)

// instructions are all that some clients show of the server until a tool is looked up.
const instructions = `ctxpan searches this repository. Use it before grep and before reading files one by one:
- get_pack, when you know the task but not the place: a bug, a feature, a question, a stack trace. One call gives whole definitions and the test to extend.
- uses, for a rename, a signature change or "who calls": it tells real uses from namesakes and comments.
- search, for ranked files and lines without their code.
- refine, to add pins or terms to the last answer, or to fetch its unmet needs. It gives only what is new.
- prime, for an outline of a project that is new to you, and later for what changed.
- search_history, for what was said in earlier conversations.
Grep is better for an exact string or a regular expression, and reading for a file that you already know.`

// tool has two forms. The listing has its summary and the types of its usual parameters; describe_tool gives the rest.
type tool struct {
	name, summary, manual string
	// Its parameters' names: a "!" marks those that are required, and a "?" those that only the full form lists.
	parameters string
	run        handle
}

// annotations tell a client that it need not ask first. The index and the record of what was sent are ctxpan's own, and so no change.
func (t tool) annotations() *sdk.ToolAnnotations {
	if t.name == writingTool {
		return &sdk.ToolAnnotations{DestructiveHint: new(false), OpenWorldHint: new(false)}
	}
	return &sdk.ToolAnnotations{ReadOnlyHint: true}
}

// writingTool is the only one that leaves something behind.
const writingTool = "write_output"

// clientParameter is one that Gemini CLI adds to every tool, to order its own calls.
const clientParameter = "wait_for_previous"

type handle func(*server, context.Context, arguments) (answer, error)

func tools() []tool {
	const steering = "?within ?intent ?role"
	return []tool{
		{"get_pack", "Get the code that a task needs, within a token budget.",
			"Searches the repository in up to three cycles and returns whole definitions with true line numbers, most relevant first, secrets redacted. " +
				"A second block gives the grade (good: a few files stand out; ambiguous: many match about as well; poor: nothing matches well), the gaps that remain, and the unmet needs with the call that would meet them. " +
				"Follow it with refine to add or remove files.",
			"task budget pins excludes uses like output " + steering + " ?format", indexed((*server).getPack)},
		{"search", "Rank files for a task or identifier, with reasons.",
			"The search of get_pack without the code: each file with its relevance from 0 to 1, its best lines and why it was found, then the grade and the gaps. " +
				"Relevance is absolute: 0.8 is high, 0.5 medium.",
			"!task limit ?pins ?excludes ?uses ?like ?output " + steering, indexed((*server).search)},
		{"uses", "List every definition and use of a name.",
			"Gives path:line: lines, as grep does, each with the definition around it. A use is certain (resolved to the definition), " +
				"possible (the same name, and nothing rules it out) or a mention (in a string, comment, document or data file). " +
				"Owner.name or path:name picks one of several definitions, and leaves out the uses of the others. " +
				"A URL path, settings or message key, environment variable, --option, table.column, RPC or GraphQL field gives both its sides, across languages.",
			"!name ?within ?excludes ?spellings", indexed((*server).uses)},
		{"refine", "Repeat the last pack or search with pins, excludes or more terms.",
			"Changes add up from call to call, until the next get_pack or search. With a task, it replaces the last one and keeps the changes. " +
				"Excluding a pinned file unpins it. Lines that you were sent since then are named and not repeated, and if their file has changed you get its diff.",
			"pins excludes terms needs full ?uses ?like ?task ?undo ?budget ?limit " + steering, indexed((*server).refine)},
		{"prime", "Outline the project, or later what changed.",
			"The first call outlines the most important files. Later calls give the diffs since the call before. " +
				"Use full when the earlier answers are no longer in the conversation.",
			"full since ?budget", indexed((*server).prime)},
		{"check_context", "Say whether a task needs retrieval, and which tool.",
			"Judges by the wording, without the index, and asks the user's fast LLM if there is one. The depth is none (conversation), lookup (one name or path: use search) or full (use get_pack).",
			"!task", (*server).checkContext},
		{"search_history", "Search past agent conversations.",
			"Searches the transcripts of Claude Code and Codex, turns lost to compaction included. Returns redacted turns, best first, each with its time, role and neighbours.",
			"!query ?limit", (*server).searchHistory},
		{writingTool, "Store a long text and get its id.",
			"Keeps the text in a private file outside the repository, and returns a digest: its start, its error lines and its end. Outputs expire, by default after 7 days.",
			"!content ?title", (*server).writeOutput},
		{"inspect_output", "Read lines of a stored output.",
			"Reads what write_output or the command `ctxpan run` stored, or a result that was too large to return. With only an id it gives the digest. " +
				"The filters apply in this order: lines, pattern, then head or tail. A long answer says which offset continues it.",
			"!id lines pattern ?head tail offset ?context", (*server).inspectOutput},
		{"describe_tool", "Get a tool's manual and other parameters.",
			"Returns the full form of a tool as JSON. Every parameter there is accepted, whether or not the listing shows it.",
			"!name", (*server).describeTool},
	}
}

// arguments holds the parameters of all tools; a name means the same in each.
type arguments struct {
	Task, Output, Intent, Role, Format              string
	Pins, Excludes, Within, Terms, Uses, Like, Undo []string
	Budget                                          amount
	Limit, Head, Tail, Context, Offset              int
	Full, Needs, Spellings                          bool
	Since, Query, Content, Title, Name              string
	ID, Lines, Pattern                              string
}

type schema struct {
	Type        string            `json:"type"`
	Description string            `json:"description,omitzero"`
	Items       *schema           `json:"items,omitzero"`
	Properties  map[string]schema `json:"properties,omitzero"`
	Required    []string          `json:"required,omitzero"`
}

func parameters() map[string]schema {
	text := func(meaning string) schema { return schema{Type: "string", Description: meaning} }
	number := func(meaning string) schema { return schema{Type: "integer", Description: meaning} }
	list := func(meaning string) schema {
		return schema{Type: "array", Description: meaning, Items: &schema{Type: "string"}}
	}
	return map[string]schema{
		"task":      text("The task in plain words, an identifier, or a pasted issue or stack trace."),
		"output":    text(`The id of a stored output, or "last". Its errors become the task, or are added to it.`),
		"budget":    number("The most tokens that the text may have. The default is 7000."),
		"pins":      list("What must be included: PATH, PATH:FROM-TO or a folder, from the repository's root."),
		"excludes":  list("Globs of files to leave out, as in .gitignore."),
		"within":    list("Globs; only their files are searched."),
		"uses":      list("Names whose definition and every use the job needs, as for a rename."),
		"like":      list("Existing features whose whole trail the job needs, to add something like them."),
		"terms":     list("Words or identifiers to add to the query."),
		"undo":      list("Earlier pins, excludes or terms to take back."),
		"intent":    text("explain, bug_fix, refactor, generate, test, plan or review. The default comes from the task."),
		"role":      text("developer (the default), architect, qa, product or release."),
		"format":    text(pack.InMCP.String() + ". The default is xml."),
		"limit":     number("The most results to return."),
		"spellings": {Type: "boolean", Description: "Also list the name's other spellings, such as tcp_fastopen for TcpFastopen."},
		"full":      {Type: "boolean", Description: "Give everything again, as when earlier answers are no longer in the conversation."},
		"needs":     {Type: "boolean", Description: "Give the lines that would meet the unmet needs of the last answer."},
		"since":     text("A branch or commit to compare with, instead of the last call."),
		"query":     text("Words that were said in the conversation."),
		"content":   text("The text to store."),
		"title":     text("What the text is."),
		"id":        text(`The output's id, or "last" for this project's newest.`),
		"lines":     text("A range such as 120-180, or 120- for the rest."),
		"pattern":   text("A regular expression. Without a capital letter, it ignores case."),
		"head":      number("Only the first N lines or matches."),
		"tail":      number("Only the last N lines or matches."),
		"context":   number("Lines to add around each match."),
		"offset":    number("Where to go on, as the last answer said. Keep the other arguments the same."),
		"name":      text("For uses: name, Owner.name or path:name. For describe_tool: the tool's name."),
	}
}

func (t tool) schema(full bool) schema {
	s, all := schema{Type: "object", Properties: map[string]schema{}}, parameters()
	for marked := range strings.FieldsSeq(t.parameters) {
		name := strings.TrimLeft(marked, "!?")
		parameter := all[name]
		if !full {
			parameter.Description = ""
		}
		if full || marked[0] != '?' {
			s.Properties[name] = parameter
		}
		if marked[0] == '!' {
			s.Required = append(s.Required, name)
		}
	}
	return s
}

func (t tool) listing(full bool) *sdk.Tool {
	listed := &sdk.Tool{Name: t.name, Description: t.summary, InputSchema: t.schema(full), Annotations: t.annotations()}
	if full {
		listed.Description += " " + t.manual
	}
	return listed
}

// parse refuses an unknown parameter, and names those that the tool has.
func (t tool) parse(written []byte) (args arguments, err error) {
	var given map[string]json.RawMessage
	if len(written) > 0 {
		if err := json.Unmarshal(written, &given); err != nil {
			return args, errors.New("the arguments must be an object")
		}
	}
	delete(given, clientParameter)
	known := t.schema(true)
	for _, name := range slices.Sorted(maps.Keys(given)) {
		parameter, isKnown := known.Properties[name]
		if !isKnown {
			return args, fmt.Errorf("%s has no parameter %q: it takes %s", t.name, name, strings.Join(slices.Sorted(maps.Keys(known.Properties)), ", "))
		}
		if json.Unmarshal(slices.Concat([]byte(`{"`+name+`":`), given[name], []byte("}")), &args) != nil {
			return args, fmt.Errorf("%s must be of type %s. %s", name, parameter.Type, parameter.Description)
		}
	}
	for _, name := range known.Required {
		if given[name] == nil {
			return args, fmt.Errorf("%s needs %s. %s", t.name, name, known.Properties[name].Description)
		}
	}
	if args.Limit < 0 || args.Offset < 0 {
		return args, errors.New("a limit or an offset cannot be negative")
	}
	return args, nil
}

// amount is a number of tokens, also as the command line writes it.
type amount int

func (a *amount) UnmarshalJSON(written []byte) error {
	if string(written) == "null" {
		return nil
	}
	count, err := tokens.ParseAmount(strings.Trim(string(written), `"`))
	*a = amount(count)
	return err
}

func (*server) describeTool(_ context.Context, args arguments) (answer, error) {
	var names []string
	for _, t := range tools() {
		names = append(names, t.name)
		// Clients add a prefix, such as mcp__ctxpan__ or mcp_ctxpan_.
		if prefix, hasName := strings.CutSuffix("_"+args.Name, t.name); hasName && strings.TrimRight(prefix, "_./:") != prefix {
			described, err := json.Marshal(t.listing(true))
			return answer{text: string(described)}, err
		}
	}
	return answer{}, fmt.Errorf("no tool %q: there are %s", args.Name, strings.Join(names, ", "))
}
