/** In a development server, a module for an engine takes its own updates, and hands them to the materials made from it. */
import { exportStatement } from './exports.ts'
import { objectLiteral } from './literal.ts'
import { exportedLocals, exportsStart } from './module-text.ts'

/** Lists each shader and pass by its path among the exports, and lets the runtime's `hot-update.ts` follow it. */
const MARK = `function markParts(value,path,parts){
if(!value||typeof value!=='object'||/^[^/]*\\/(reflection|spirv)$/.test(path))return;
var isExports=path.indexOf('/')<0;
if(!isExports&&(value.reflection||value.state)){
parts[path]=value;
if(!value.followers)Object.defineProperty(value,'followers',{value:new Set()})
}
if(isExports||!value.reflection)Object.keys(value).forEach(function(key){markParts(value[key],path+'/'+key,parts)})
}`

/** Variants are made on demand, so each is marked when the app asks for it, and asked for again after an edit. */
const VARIANTS = `function followedVariants(macros){
var variant=history.variants(macros),key=encodeURIComponent(JSON.stringify(macros||{}));
history.requests[key]=Object.assign({},macros);
markParts(variant,key,history.parts);
return variant
}`

/** Gives whether the update has reached somebody. If not, the bundler passes it on to the importers, as for any module. */
const REPLACE = `function replaceParts(exported,variants){
var before=history.parts,after=history.parts={},followers=new Set(),isWhole=true;
history.variants=variants;
markParts(exported,'',after);
if(!before)return true;
try{Object.values(history.requests).forEach(followedVariants)}catch(error){isWhole=false}
Object.keys(before).forEach(function(path){
var part=before[path];
if(!after[path])isWhole=isWhole&&part.followers.size===0;
else if(!part.replacedBy)Object.defineProperty(part,'replacedBy',{value:after[path]});
part.followers.forEach(function(reference){if(reference.deref())followers.add(reference.deref())})
});
followers.forEach(function(follower){follower.followEdit()});
return isWhole&&followers.size>0
}`

/** `hot` is how the bundler spells its interface. */
export function withHotUpdates(code: string, hot: 'import.meta.hot' | 'module.hot'): string {
  const locals = exportedLocals(code)
  const variants = locals.get('variants')
  const exported = variants === undefined ? locals : new Map(locals).set('variants', 'followedVariants')
  return `${code.slice(0, exportsStart(code))}${[MARK, VARIANTS, REPLACE].join('\n')}
const history=${hot}&&${hot}.data&&${hot}.data.history||{requests:{}};
const hasReached=replaceParts(${objectLiteral(locals)},${variants});
if(${hot}){
${hot}.accept();
${hot}.dispose(function(data){data.history=history});
if(!hasReached)${hot}.invalidate()
}
${exportStatement(exported)}
`
}
