package cli

import (
	"errors"
	"os"
	"os/signal"
	"runtime/debug"
	"slices"
	"strings"
	"syscall"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"ctxpan/engine/client"
	"ctxpan/ui/hook"
	"ctxpan/ui/mcp"
)

// hookCommand cannot fail, since exit code 2 makes Claude Code erase the prompt. So it reads its own flags, and passes over bad ones.
func (s *session) hookCommand() *cobra.Command {
	return &cobra.Command{
		Use:                "hook",
		Short:              "Add context to each Claude Code prompt; reads the hook's JSON on stdin",
		Example:            `  echo '{"prompt": "fix the login timeout"}' | ctxpan hook --debug`,
		DisableFlagParsing: true,
		Run: func(cmd *cobra.Command, args []string) {
			debug.SetTraceback("crash") // a fault that nothing can catch then ends in a signal, and not in exit code 2
			signal.Ignore(syscall.SIGPIPE)
			h := hook.Hook{Started: s.started, In: os.Stdin, Out: os.Stdout}
			flags := pflag.NewFlagSet("hook", pflag.ContinueOnError)
			flags.ParseErrorsAllowlist.UnknownFlags, flags.Usage = true, func() {}
			flags.StringVarP(&h.Dir, "directory", "C", "", "")
			flags.BoolVar(&s.debug, "debug", false, "")
			run := func() error { return h.Run(cmd.Context()) }
			if err := flags.Parse(args); errors.Is(err, pflag.ErrHelp) {
				run = cmd.Help
			} else if slices.Contains(args, hook.BuildFlag) {
				run = func() error { return hook.Build(cmd.Context(), h.Dir) }
			}
			if err := run(); err != nil && s.debug {
				s.trace("silent: " + redacted(err.Error()))
			}
			s.trace("done")
		},
	}
}

// callsHook reports whether args name the hook, whatever is wrong with the flags before it.
func callsHook(args []string) bool {
	for i, arg := range args {
		if isValue := i > 0 && (args[i-1] == "-C" || args[i-1] == "--directory"); arg == "--" || !strings.HasPrefix(arg, "-") && !isValue {
			return arg == "hook"
		}
	}
	return false
}

func (s *session) mcpCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "mcp",
		Short: "Serve the engine to a coding agent, as an MCP server on stdio",
		Example: `  ctxpan setup claude        # has the agent start it
  ctxpan -C ~/src/shop mcp`,
		Args: noArguments,
	}
	options := mcp.Options{Version: versionName()}
	cmd.Flags().BoolVar(&options.FullDescriptions, "full-descriptions", false, "list every tool in full, instead of in one line")
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		client.UnsetEmptyVariables()
		if !cmd.Flags().Changed("directory") {
			s.dir = client.ProjectDir()
		}
		e, err := s.open(cmd.Context())
		if err != nil {
			return err
		}
		defer e.Close()
		return mcp.Serve(cmd.Context(), e, options)
	}
	return cmd
}
