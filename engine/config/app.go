package config

import "strings"

// App holds the settings of the app.
type App struct {
	Theme string // "auto", a built-in theme, or a file in the user's themes folder
	Mouse bool
}

func defaultApp() App { return App{Theme: "auto", Mouse: true} }

func (a *App) keys() map[string]key {
	return map[string]key{
		"theme": {expects: "the name of a theme", set: field(&a.Theme, func(name string) bool { return name != "" && !strings.ContainsAny(name, `/\`) })},
		"mouse": toggle(&a.Mouse),
	}
}
