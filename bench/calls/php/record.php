<?php
// Runs PHPUnit under Xdebug's tracer and records what each call that is written in a repository reaches, for
// ../score-trace.ts. It loads the repository's classes by its composer.json, so it needs no vendor folder.
// usage, in the repository: php -d xdebug.mode=trace record.php OUT.json PHPUNIT [ARG...]

define('ROOT', getcwd() . '/');

function relative(string|false $file): ?string
{
    return $file !== false && str_starts_with($file, ROOT) && is_file($file) ? substr($file, strlen(ROOT)) : null;
}

function registerAutoloader(): void
{
    $manifest = json_decode(file_get_contents(ROOT . 'composer.json'), true);
    $sections = [$manifest['autoload'] ?? [], $manifest['autoload-dev'] ?? []];
    spl_autoload_register(function (string $class) use ($sections): void {
        foreach ($sections as $section) {
            foreach ($section['psr-4'] ?? [] as $prefix => $folder) {
                $file = ROOT . rtrim($folder, '/') . '/' . strtr(substr($class, strlen($prefix)), '\\', '/') . '.php';
                if (str_starts_with($class, $prefix) && is_file($file)) {
                    require_once $file;
                    return;
                }
            }
        }
    });
    foreach ($sections as $section) {
        foreach ($section['files'] ?? [] as $file) {
            require_once ROOT . $file;
        }
    }
}

/** The distinct calls in a trace, as path, line and callee. */
function callsIn(string $trace): array
{
    $calls = [];
    $stream = fopen($trace, 'r');
    while (($record = fgets($stream)) !== false) {
        $fields = explode("\t", $record, 11);
        if (($fields[2] ?? '') === '0' && count($fields) > 9) {
            $calls["$fields[8]\t" . (int) $fields[9] . "\t$fields[5]"] = true;
        }
    }
    return array_map(fn (string $call) => explode("\t", $call), array_keys($calls));
}

/**
 * The names on a line, in lower case and without their namespace, by what stands before them: `new`, `->` (or `::`), or
 * anything else under "". They tell a written call from one that PHP makes itself.
 */
function namesOn(string $path, int $line, string $after): array
{
    static $names = [];
    if (!isset($names[$path])) {
        $before = '';
        foreach (PhpToken::tokenize(file_get_contents(ROOT . $path)) as $token) {
            if (!$token->isIgnorable()) {
                $names[$path][$token->line][$before][] = strtolower(shortName($token->text));
                $before = ['new' => 'new', '->' => '->', '?->' => '->', '::' => '->'][$token->text] ?? '';
            }
        }
    }
    return $names[$path][$line][$after] ?? [];
}

function shortName(string $name): string
{
    return substr(strrchr("\\$name", '\\'), 1);
}

/** Xdebug names the class that declares a method, so the receiver is one of the classes that have it from there. */
function receiversOf(string $class, string $method): array
{
    static $known = [];
    $inherits = fn (string $each) => is_a($each, $class, true) && (new ReflectionMethod($each, $method))->class === $class;
    return $known["$class $method"] ??= array_filter(get_declared_classes(), $inherits);
}

function supertypesOf(array $classes): array
{
    $lines = array_map(fn (string $class) => [$class, ...class_parents($class), ...class_implements($class)], $classes);
    return array_values(array_unique(array_merge([], ...array_map('array_values', $lines))));
}

function placeOf(ReflectionFunctionAbstract $function): array
{
    $path = relative($function->getFileName());
    return $path === null ? [] : [['path' => $path, 'line' => $function->getStartLine(), 'name' => $function->getShortName()]];
}

/** The calls on a line that lead to a callee: each with its name, what it reached, and the other targets that count as right. */
function describe(string $path, int $line, string $callee): array
{
    [$class, $function] = array_pad(preg_split('/->|::/', $callee, 2), -2, '');
    $name = shortName($function);
    $isWritten = in_array(strtolower($name), namesOn($path, $line, $class === '' ? '' : '->'), true);
    if ($class === '') {
        return $isWritten && function_exists($function) ? [[$name, placeOf(new ReflectionFunction($function)), []]] : [];
    }
    if (!method_exists($class, $name)) {
        return [];
    }
    $reached = placeOf(new ReflectionMethod($class, $name));
    $receivers = receiversOf($class, $name);
    if ($isWritten) {
        $declaring = array_filter(supertypesOf($receivers), fn (string $type) => method_exists($type, $name));
        $above = array_map(fn (string $type) => placeOf(new ReflectionMethod($type, $name)), $declaring);
        return [[$name, $reached, array_merge([], ...$above)]];
    }
    $written = $name === '__construct' ? namesOn($path, $line, 'new') : [];
    $classes = fn (array $made) => array_map(fn (string $type) => ['class' => shortName($type)], supertypesOf($made));
    $named = array_filter($receivers, fn (string $each) => in_array(strtolower(shortName($each)), $written, true));
    if ($named === [] && preg_grep('/^(\$|static$|self$)/', $written)) {
        return [['new', $reached, $classes($receivers)]];
    }
    return array_map(fn (string $each) => [shortName($each), $reached, $classes([$each])], $named);
}

function writeSites(string $trace, string $out): void
{
    $sites = [];
    foreach (callsIn($trace) as [$file, $at, $callee]) {
        [$path, $line] = [relative($file), (int) $at];
        foreach ($path === null ? [] : describe($path, $line, $callee) as [$name, $reached, $above]) {
            $sites[] = compact('path', 'line', 'name', 'reached', 'above');
        }
    }
    file_put_contents($out, json_encode($sites, JSON_UNESCAPED_SLASHES));
}

[$out, $runner] = [$argv[1], $argv[2]];
$_SERVER['argv'] = $argv = array_slice($argv, 2);
registerAutoloader();
foreach (['depth', 'children', 'data'] as $limit) {
    ini_set("xdebug.var_display_max_$limit", '0');
}
ini_set('xdebug.use_compression', '0');
xdebug_set_filter(XDEBUG_FILTER_TRACING, XDEBUG_PATH_INCLUDE, [ROOT]);
xdebug_start_trace("$out.trace", XDEBUG_TRACE_COMPUTERIZED);
register_shutdown_function(function () use ($out): void {
    $trace = xdebug_stop_trace();
    writeSites($trace, $out);
    unlink($trace);
});
require $runner;
