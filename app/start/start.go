// Package start runs the window or a command. A build without cgo has the commands alone.
package start

import (
	"context"
	"fmt"
	"os"
	"os/signal"
	"syscall"

	"github.com/BurntSushi/toml"

	"gaborscope/app/cli"
	"gaborscope/engine/sys/memory"
)

// details is the part of FyneApp.toml that the program needs.
type details struct{ Name, ID, Version string }

// Main runs the program and returns its exit status.
func Main(manifest string, args []string) int {
	var m struct{ Details details }
	if _, err := toml.Decode(manifest, &m); err != nil {
		return fail(err)
	}
	memory.Respect()
	if cli.WantsWindow(args) {
		return fail(openWindow(m.Details, args))
	}
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	return cli.Run(ctx, m.Details.Version, args, os.Stdout, os.Stderr)
}

func fail(err error) int {
	if err == nil {
		return cli.Done
	}
	fmt.Fprintln(os.Stderr, "gaborscope:", err)
	return cli.Failed
}
