package lang

import (
	"os"
	"runtime"
	"slices"
)

// passedOn are the variables that a confined solution gets from the user:
// those that say where runtimes and their libraries are.
var passedOn = []string{
	"PATH", "HOME", "LD_LIBRARY_PATH", "DYLD_LIBRARY_PATH",
	"JAVA_HOME", "CLASSPATH", "PYTHONHOME", "PYTHONPATH", "VIRTUAL_ENV", "NODE_PATH", "DOTNET_ROOT",
	"PYENV_ROOT", "PYENV_VERSION", "RBENV_VERSION", "ASDF_DATA_DIR",
	"SYSTEMROOT", "SYSTEMDRIVE", "COMSPEC", "PATHEXT", "USERPROFILE", "APPDATA", "LOCALAPPDATA",
}

// localeEnv asks for UTF-8, without which Java cannot open a class with a
// Korean name, and for messages in English, which we can recognise.
func localeEnv() []string {
	if runtime.GOOS == "darwin" {
		return []string{"LC_ALL=en_US.UTF-8", "LANGUAGE=en"}
	}
	return []string{"LC_ALL=C.UTF-8", "LANGUAGE=en"}
}

// solutionEnv sets ONLINE_JUDGE for the languages that have no preprocessor.
func solutionEnv(unconfined bool) []string {
	env := append(localeEnv(), "ONLINE_JUDGE=true")
	if unconfined {
		return slices.Concat(os.Environ(), env)
	}
	for _, name := range passedOn {
		if value, ok := os.LookupEnv(name); ok {
			env = append(env, name+"="+value)
		}
	}
	return env
}
