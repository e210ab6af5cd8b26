import type { Operation, Snippet } from "../call.js";

/** INFO costs more than all the rest of a small batch, so a comparison is trusted this long. */
const TRUST_MS = 10;

/**
 * The node's record is a hash that never expires. Its "doubt" holds a letter for each reason not
 * to trust the node: r (restarted, flushed or promoted), e (evicted), m (lacks the high-water mark).
 */
export const guard: Snippet = {
  lua: `
local doubt, longestTtl, heeded = record[1], record[2], ARGV[3]
local voting

local function info(section, ...)
  local text = redis.pcall('INFO', section)
  if type(text) ~= 'string' then error('NOINFO ' .. text.err, 0) end
  local values = {...}
  for at, field in ipairs(values) do
    local _, colon = string.find(text, '\\n' .. field .. ':', 1, true)
    if not colon then error('NOINFO INFO lacks ' .. field, 0) end
    values[at] = string.match(text, '^[^\\r]*', colon + 1)
  end
  return unpack(values)
end

local function compareIdentity()
  local runId, uptime = info('server', 'run_id', 'uptime_in_seconds')
  local formerMaster = info('replication', 'master_replid2')
  local evicted = info('stats', 'evicted_keys')
  local limit, policy = info('memory', 'maxmemory', 'maxmemory_policy')
  local run, time = runId .. ' ' .. formerMaster, now()
  local id, since, knownRun, knownEvicted, mark =
    unpack(call('HMGET', recordKey, 'id', 'since', 'run', 'evicted', 'mark'))

  local lost = not doubt or run ~= knownRun
  if lost or evicted ~= knownEvicted then
    local old = doubt or ''
    local evicts = not lost or evicted ~= '0'
    -- A flush or a promotion may be much younger than the process. A plain restart is not.
    local restarted = doubt and knownRun and not evicts and not string.find(formerMaster, '[^0]')
      and string.sub(knownRun, 1, #runId) ~= runId
    since = restarted and time - math.max(uptime - 1, 0) * 1000 or time
    id = ARGV[6] .. digits(micros)
    local fresh = ((lost or string.find(old, 'r')) and 'r' or '')
      .. ((evicts or string.find(old, 'e')) and 'e' or '') .. (string.match(old, 'm') or '')
    call('HSET', recordKey, 'id', id, 'since', digits(since), 'run', run, 'evicted', evicted,
      'doubt', fresh)
    doubt = fresh
  end
  report = {id, doubt, time - since, tonumber(longestTtl or 0), mark or '0', digits(micros),
    evicted, (limit ~= '0' and policy ~= 'noeviction') and 1 or 0}
end

local function doubted()
  return heeded ~= '' and (not doubt or (doubt ~= '' and string.find(doubt, heeded)))
end

local function votes()
  if voting == nil then
    if heeded ~= '' and not report then
      local sinceCompared, evicted = now() - ARGV[4], ARGV[5]
      if doubted() or sinceCompared < 0 or sinceCompared >= ${TRUST_MS}
        or (evicted ~= '' and evicted ~= info('stats', 'evicted_keys')) then
        compareIdentity()
      end
    end
    voting = not doubted()
  end
  return voting
end

local notedTtl
local function noteTtl(ttl)
  if ttl == notedTtl then return end
  if tonumber(ttl) > tonumber(longestTtl or 0) then
    call('HSET', recordKey, 'ttl', ttl)
    longestTtl = ttl
  end
  notedTtl = ttl
end

-- Whatever creates a lease asks this first, and returns OUT if it may not.
local OUT = {'out'}
local function mayGrant(ttl)
  if not (voting or votes()) then return false end
  if ttl ~= notedTtl then noteTtl(ttl) end
  return true
end`,
};

/** The first call on a connection. It writes nothing, so a bad set-up leaves no key. */
export const introduce: Operation = {
  name: "introduce",
  needs: [guard],
  lua: `
local function introduce()
  local known, runId = pcall(info, 'server', 'run_id')
  if not known and heeded ~= '' then error(runId, 0) end
  now()
  return {'yes', known and runId or '', tonumber(longestTtl or 0), digits(micros)}
end`,
};

/** Says whether the node votes, and brings a fresh report. */
export const survey: Operation = {
  name: "survey",
  needs: [guard],
  lua: `
local function survey()
  if heeded ~= '' then compareIdentity() end
  if not votes() then return OUT end
end`,
};

/** Without a mark, the node votes but add-ons that count on the mark still leave it out. */
export const admit: Operation = {
  name: "admit",
  needs: [guard],
  lua: `
local function admit(id, mark)
  compareIdentity()
  if report[1] ~= id or doubt == '' then return end
  if mark then
    mark = digits(math.max(mark, report[5]))
    call('HSET', recordKey, 'doubt', '', 'mark', mark, 'floor', mark)
  else
    call('HSET', recordKey, 'doubt', 'm')
  end
  doubt, voting = mark and '' or 'm', nil
  report[2] = doubt
end`,
};
