import { RESERVED } from "../../limits.js";

/** What every operation can use. */
export const prelude = `
local call, recordKey, prefix = redis.call, KEYS[1], ARGV[1]
local record = call('HMGET', recordKey, 'doubt', 'ttl', 'queued')
local operations, report, micros

local function now()
  if not micros then
    local time = call('TIME')
    micros = time[1] * 1000000 + time[2]
  end
  return math.floor(micros / 1000)
end

-- Lua would print a large number rounded.
local function digits(number)
  return string.format('%.0f', number)
end

local function helperKey(kind, name)
  return prefix .. '${RESERVED}' .. kind .. ':' .. name
end

-- Runs an action on one name or on each of several, and returns the first objection.
local function each(names, action, a, b, c)
  if type(names) == 'string' then return action(names, a, b, c) end
  local objection
  for _, name in ipairs(names) do
    local reply = action(name, a, b, c)
    objection = objection or reply
  end
  return objection
end`;

/**
 * Runs the calls in order. The reply is the node's report or 0, then the index and reply of each
 * call that had more to say than a plain yes.
 */
export const dispatch = (names: readonly string[]) => `
operations = {${names.map((name) => `${name} = ${name}`).join(", ")}}
local calls, replies, at, index = cjson.decode(ARGV[2]), {0}, 1, -1

local function add(reply)
  replies[#replies + 1] = index
  replies[#replies + 1] = reply
end

local function run()
  local calls, operations, unpack = calls, operations, unpack
  while calls[at] do
    local first = at + 2
    at, index = first + calls[at], index + 1
    local reply = operations[calls[first - 1]](unpack(calls, first, at - 1))
    if reply then add(reply) end
  end
end

-- An error fails its own call only.
while true do
  local finished, problem = pcall(run)
  if finished then break end
  add({'error', type(problem) == 'table' and problem.err or tostring(problem)})
end
replies[1] = report or 0
return replies`;
