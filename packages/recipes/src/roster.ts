import type { Snippet } from "@quorate/core/internal";

/** The holders of a shared name: a sorted set, scored by when each one's lease ends. */
export const roster: Snippet = {
  lua: `
local rosters = {}

-- Time stands still in a batch, so each roster is cleared of the expired and counted once.
local function rosterOf(name)
  local roster = rosters[name]
  if not roster then
    local key = helperKey('holders', name)
    call('ZREMRANGEBYSCORE', key, '-inf', digits(now() - 1))
    roster = {key = key, count = call('ZCARD', key)}
    rosters[name] = roster
  end
  return roster
end

local function enrol(roster, member, ms)
  if ms ~= roster.ms then roster.ms, roster.deadline = ms, digits(now() + ms) end
  roster.count = roster.count + call('ZADD', roster.key, roster.deadline, member)
  if ms ~= roster.keptMs then
    if call('PTTL', roster.key) < tonumber(ms) then call('PEXPIRE', roster.key, ms) end
    roster.keptMs = ms
  end
end

local function strike(roster, member)
  local removed = call('ZREM', roster.key, member)
  roster.count = roster.count - removed
  -- Redis deletes an empty set, and its expiry with it.
  if roster.count == 0 then roster.keptMs = nil end
  return removed == 1
end`,
};
