# Runs test files and records what each call that is written in a repository reaches, for ../score-trace.ts.
# usage, in the repository: ruby -Ilib -Itest record.rb OUT.json TEST_FILE...
require "json"
require "ripper"
require "set"

ROOT = "#{File.realpath(".")}/"
OUT = File.expand_path(ARGV.shift)
CLASS_OF = Kernel.instance_method(:class)
NAME_OF = Module.instance_method(:name)
METHOD_OF = Module.instance_method(:instance_method)

RELATIVE = Hash.new do |known, path|
  full = path && File.expand_path(path, ROOT)
  known[path] = full&.start_with?(ROOT) && File.file?(full) ? full.delete_prefix(ROOT) : nil
end

# The words on each line of a file, outside comments and strings. They tell a written call from one that Ruby makes itself.
WORDS = Hash.new do |known, path|
  tokens = Ripper.lex(File.read(ROOT + path)).select { |_, kind| %i[on_ident on_const on_kw].include?(kind) }
  known[path] = tokens.map { |(line, _), _, text| [line, text] }.to_set
end

# [path, line, name as called] => for each class that defines what was reached, the receivers' classes.
SEEN = Hash.new { |seen, site| seen[site] = {}.compare_by_identity }

TRACE = TracePoint.new(:call, :c_call) do |point|
  if point.event == :call
    # A frame of C code, as of `send`, has the place of its caller.
    frame = caller_locations(2, 1)&.first
    path, line = frame&.path, frame&.lineno
  else
    path, line = point.path, point.lineno
  end
  next unless (path = RELATIVE[path])

  receiver = point.self
  types = SEEN[[path, line, point.callee_id]][point.defined_class] ||= {}.compare_by_identity
  types[Module === receiver ? receiver : CLASS_OF.bind_call(receiver)] = Module === receiver
end

def place_of(owner, name)
  method = METHOD_OF.bind_call(owner, name)
  # A module that is prepended to the owner answers first.
  method = method.super_method while method.owner != owner && owner.ancestors.index(method.owner) < owner.ancestors.index(owner)
  path, line = method.source_location
  RELATIVE[path] && { path: RELATIVE[path], line: line, name: name }
rescue NameError, ArgumentError
  nil
end

def own?(owner, name) = owner.method_defined?(name, false) || owner.private_method_defined?(name, false)

# The repository's methods that a call reached, and the other targets that count as right.
def describe(name, owner, type, on_class)
  if name == :new && owner == Class
    classes = type.ancestors.grep(Class).filter_map { |each| NAME_OF.bind_call(each) }
    return [[place_of(type, :initialize)].compact, classes.map { |each| { class: each.split("::").last } }]
  end
  ancestors = (on_class ? type.singleton_class : type).ancestors
  above = ancestors.drop_while { |each| !each.equal?(owner) }.drop(1).select { |each| own?(each, name) }
  [[place_of(owner, name)].compact, above.filter_map { |each| place_of(each, name) }]
end

def write_sites
  sites = SEEN.filter_map do |(path, line, name), owners|
    next unless path.end_with?(".rb")

    written = name.to_s.delete_suffix("=")
    is_super = !WORDS[path].include?([line, written]) && WORDS[path].include?([line, "super"])
    next unless WORDS[path].include?([line, written]) || (is_super && method_around(path, line) == name.to_s)

    found = owners.flat_map { |owner, types| types.map { |type, on_class| describe(name, owner, type, on_class) } }
    found.uniq.map do |reached, above|
      # A construction goes by the name of its class, where that is written.
      made = above.dig(0, :class)
      { path: path, line: line, name: WORDS[path].include?([line, made]) ? made : name, reached: reached, above: above }
    end
  end
  File.write(OUT, JSON.generate(sites.flatten))
end

# The name of the method that a `super` on this line stands in.
def method_around(path, line)
  File.readlines(ROOT + path).first(line).reverse_each { |text| return $1 if text =~ /\bdef (?:self\.)?(\w+[?!=]?)/ }
  nil
end

# Handlers run last to first, so this one runs after the test runner's.
at_exit do
  TRACE.disable
  write_sites
end
files = ARGV.slice!(0..)
files.each { |file| require File.expand_path(file) }
TRACE.enable
